-- Judges the next p_limit events after p_position ({now, wanted, at, seq}) that are old enough for anything to expire.
-- Returns those whose key is to be forgotten, those to remove, why others stay past their retention, and the
-- position to go on from (null at the end). With p_only it removes no others.
create or replace function signalbox.expired_events(
    p_position jsonb, p_limit integer, p_only uuid[],
    out key_event_ids uuid[], out event_ids uuid[], out reasons text[], out next_position jsonb)
language plpgsql stable as $$
declare
    v_now       timestamptz := least((p_position ->> 'now')::timestamptz, signalbox.statement_time());
    v_wanted    jsonb := p_position -> 'wanted';
    v_retention interval := (select retention from signalbox.catalog);
    v_shortest  interval := least('24 hours', v_retention, (select min(least(dedupe_window, retention)) from signalbox.event_definitions));
    v_at        timestamptz := coalesce((p_position ->> 'at')::timestamptz, '-infinity');
    v_seq       bigint := coalesce((p_position ->> 'seq')::bigint, 0);
begin
    with slice as materialized (
        select e.id, e.name, e.emitted_at, e.seq, e.key_remembered, e.dispatched_at, e.dispatch_state
        from (select id from signalbox.event_log
              where (emitted_at, seq) > (v_at, v_seq) and emitted_at <= v_now - v_shortest
              order by emitted_at, seq limit p_limit) oldest
        cross join lateral (select * from signalbox.events where id = oldest.id offset 0) e
    ), rules as materialized (
        select name, signalbox.dedupe_window(name) as dedupe_window,
               coalesce((select retention from signalbox.event_definitions d where d.name = n.name), v_retention) as retention
        from (select distinct name from slice) n
    ), judged as materialized (
        select e.id, forget, e.emitted_at <= v_now - r.retention as is_old,
               case when e.emitted_at > v_now - r.retention then null
                    when dispatch_state = 'queued' then 'the dispatch queue'
                    when dispatch_state = 'failed' or dispatch_state = 'discarded' and emitted_at > v_now - interval '720 hours'
                        then 'failed dispatches'
                    else coalesce(
                        (select reason from signalbox.holds_on_event(e.id, r.retention) where until > v_now order by until desc, reason limit 1),
                        case when e.seq > (v_wanted -> e.name ->> 'seq')::bigint then 'waits to come in ' || (v_wanted -> e.name ->> 'task')
                             when e.seq > (v_wanted -> '' ->> 'seq')::bigint then 'waits to come in ' || (v_wanted -> '' ->> 'task')
                             when e.key_remembered and not forget then 'remembered dedupe keys'
                             when e.dispatched_at > v_now - r.retention then 'recent activity' end)
               end as reason
        from slice e join rules r using (name),
             lateral (select e.key_remembered and (e.dispatched_at <= v_now - r.dedupe_window) is true as forget) key
    )
    select array(select id from judged where forget),
           array(select id from judged where is_old and reason is null and (p_only is null or id in (select unnest(p_only)))),
           array(select reason from judged where reason is not null),
           (select p_position || jsonb_build_object('at', emitted_at, 'seq', seq) from slice order by emitted_at desc, seq desc limit 1)
    into key_event_ids, event_ids, reasons, next_position;
end
$$;
