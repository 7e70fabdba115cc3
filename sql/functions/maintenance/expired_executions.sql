-- The same as expired_events for a queue's invoked executions, among the next p_limit after p_position ({id}).
create or replace function signalbox.expired_executions(
    p_queue text, p_position jsonb, p_limit integer, p_only uuid[],
    out execution_ids uuid[], out reasons text[], out next_position jsonb)
language plpgsql stable as $$
declare
    v_now       timestamptz := signalbox.statement_time();
    v_retention interval := (select retention from signalbox.catalog);
    v_after     uuid := coalesce(p_position ->> 'id', '00000000-0000-0000-0000-000000000000');
begin
    with slice as materialized (
        select id, queue, event_id, created_at from signalbox.execution_log where id > v_after order by id limit p_limit
    ), judged as materialized (
        select id, (select reason
                    from (select * from signalbox.hold_of_execution(x.id, v_retention)
                          union all
                          select h.* from signalbox.effect_ledger f, signalbox.hold_of_effect(f.id, v_retention) h
                          where f.execution_id = x.id) holds
                    where until > v_now order by until desc, reason limit 1)
        from slice x where event_id is null and queue = p_queue and created_at <= v_now - v_retention
    )
    select array(select id from judged where reason is null and (p_only is null or id in (select unnest(p_only)))),
           array(select reason from judged where reason is not null),
           (select jsonb_build_object('id', id) from slice order by id desc limit 1)
    into execution_ids, reasons, next_position;
end
$$;
