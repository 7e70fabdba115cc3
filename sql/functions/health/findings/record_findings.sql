-- Keeps finding_log equal to what is wrong. A finding that comes back within half a minute goes on as the same.
-- One caller at a time does the work.
create or replace function signalbox.record_findings() returns void
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_now timestamptz := signalbox.now();
begin
    if not pg_try_advisory_xact_lock(x'5369676e616c0002'::bigint) then
        return;
    end if;
    with present as materialized (
        select distinct on (f.kind, f.subject) f.*, l.id,
               (f.level = 'failing', coalesce(f.count, 0)) > (l.level = 'failing', coalesce(l.count, 0)) as is_worse
        from signalbox.findings() f
        left join lateral (select * from signalbox.finding_log
                           where kind = f.kind and subject is not distinct from f.subject
                             and (ended_at is null or ended_at > v_now - interval '30 seconds') order by id desc limit 1) l on true
        order by f.kind, f.subject, f.level <> 'failing'
    ), going_on as (
        update signalbox.finding_log l
        set ended_at = null, level = case when is_worse then p.level else l.level end,
            count = case when is_worse then p.count else l.count end, message = case when is_worse then p.message else l.message end
        from present p where l.id = p.id and (is_worse or l.ended_at is not null)
    ), ended as (
        update signalbox.finding_log set ended_at = v_now where ended_at is null and id not in (select id from present where id is not null)
    )
    insert into signalbox.finding_log (began_at, count, level, kind, subject, message)
    select least(v_now, greatest(coalesce(since, v_now), (select max(ended_at) from signalbox.finding_log l
                                                          where l.kind = p.kind and l.subject is not distinct from p.subject))),
           count, level, kind, subject, message
    from present p where id is null;
end
$$;
