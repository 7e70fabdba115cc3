-- The one judge of health: everything that is wrong, the worst first. `level` is failing or attention. Without a row
-- all is well.
create or replace function signalbox.findings() returns setof signalbox.finding
language plpgsql stable as $$
declare
    v_has_workers boolean := exists (select from signalbox.live_workers);
    v_hold        text := signalbox.hold_reason();
begin
    if v_hold is not null then
        return query
        select 'failing', 'not_adopted', null::text, (select sum(pending)::bigint from signalbox.channel_status),
               coalesce(held_since, pg_postmaster_start_time()),
               format('nothing is sent, as %s. Say what it is with signalboxctl adopt --as restored, or --as moved if nothing was lost', v_hold)
        from signalbox.lineage;
    end if;
    if not v_has_workers then
        return query
        select 'failing', 'no_worker', null::text, count, since,
               format('no worker is running, and %s due', signalbox.counted(count, 'piece of work is', 'pieces of work are'))
        from signalbox.due_work() where count > 0;
    end if;
    return query
    select * from (select 'failing' as level, kind, null::text as subject, null::bigint as count, since, message from signalbox.troubles
                   union all select * from signalbox.channel_findings(v_has_workers and v_hold is null)
                   union all select * from signalbox.queue_findings(v_has_workers and v_hold is null)
                   union all select * from signalbox.problem_findings()) found
    order by level <> 'failing', count desc nulls first, subject, kind, message;
end
$$;
