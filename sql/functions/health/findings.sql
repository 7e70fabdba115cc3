-- The one judge of health: everything that is wrong, the worst first. `level` is failing or attention. Without a row
-- all is well.
create or replace function signalbox.findings() returns setof signalbox.finding
language plpgsql stable as $$
declare
    v_has_workers boolean := exists (select from signalbox.live_workers);
begin
    if not v_has_workers then
        return query
        select 'failing', 'no_worker', null::text, count, since,
               format('no worker is running, and %s due', signalbox.counted(count, 'piece of work is', 'pieces of work are'))
        from signalbox.due_work() where count > 0;
    end if;
    return query
    select * from (select 'failing' as level, kind, null::text as subject, null::bigint as count, since, message from signalbox.troubles
                   union all select * from signalbox.channel_findings(v_has_workers)
                   union all select * from signalbox.queue_findings(v_has_workers)
                   union all select * from signalbox.problem_findings()) found
    order by level <> 'failing', count desc nulls first, subject, kind, message;
end
$$;
