-- The one judge of health: everything that is wrong, the worst first. `level` is failing or attention. Without a row
-- all is well, and all open work will end without a person.
create or replace function signalbox.findings() returns setof signalbox.finding
language plpgsql stable as $$
declare
    v_work   signalbox.work_count[] := array(select signalbox.all_work());
    v_hold   text := signalbox.hold_reason();
    -- Null without one. Nothing is blamed for standing still before a worker has had time for it.
    v_served timestamptz := (select min(started_at) from signalbox.live_workers where v_hold is null);
begin
    if v_hold is not null then
        return query
        select 'failing', 'not_adopted', null::text, (select coalesce(sum(count), 0)::bigint from unnest(v_work) where kind = 'effect'),
               coalesce(held_since, pg_postmaster_start_time()),
               format('nothing is sent, as %s. Say what it is with signalboxctl adopt --as restored, or --as moved if nothing was lost', v_hold)
        from signalbox.lineage;
        v_work := array(select w from unnest(v_work) w where waits_for <> 'person');
    end if;
    return query
    select * from (select * from signalbox.worker_findings(v_work)
                   union all select 'failing', kind, null, null, since, message from signalbox.troubles
                   union all select * from signalbox.channel_findings(v_work, v_served)
                   union all select * from signalbox.queue_findings(v_work, v_served)
                   union all select * from signalbox.line_findings(v_work)
                   union all select * from signalbox.person_findings(v_work)
                   union all select * from signalbox.problem_findings()) found
    order by level <> 'failing', kind <> 'no_worker', starts_with(kind, 'held_'), count desc nulls first, subject, kind, message;
end
$$;
