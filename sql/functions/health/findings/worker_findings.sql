-- That no worker is running, if work is due or if the last one did not stop but was lost.
create or replace function signalbox.worker_findings(p_work signalbox.work_count[]) returns setof signalbox.finding
language plpgsql stable as $$
declare
    v_last signalbox.workers;
begin
    if exists (select from signalbox.live_workers) then
        return;
    end if;
    return query
    select 'failing', 'no_worker', null::text, sum(count)::bigint, min(oldest_at),
           format('no worker is running, and %s due', signalbox.counted(sum(count), 'piece of work is', 'pieces of work are'))
    from unnest(p_work) where waits_for in ('worker', 'rate_limit', 'receiver') having sum(count) > 0;
    if not found then
        select * into v_last from signalbox.workers order by seen_at desc, stopped_at nulls last limit 1;
        return query
        select 'attention', 'no_worker', null::text, 0::bigint, v_last.seen_at,
               format('no worker is running: the last one, %s, was lost. Nothing is due yet', v_last.id)
        where v_last.id is not null and v_last.stopped_at is null;
    end if;
end
$$;
