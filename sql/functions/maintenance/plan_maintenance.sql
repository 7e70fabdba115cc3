-- The next batch of a queue's maintenance, after p_position (null: the start). It changes nothing, so
-- calling it until next_position is null previews a run. Events belong to the internal queue. `held` counts what is
-- past its retention and stays, by the reason. With p_only it removes no other events or invoked executions.
create or replace function signalbox.plan_maintenance(
    p_queue text, p_position jsonb, p_limit integer default 1000, p_only uuid[] default null,
    out key_event_ids uuid[], out event_ids uuid[], out execution_ids uuid[],
    out effect_ids bigint[], out counts jsonb, out held jsonb, out next_position jsonb)
language plpgsql stable as $$
declare
    v_reasons text[];
begin
    p_position := coalesce(p_position, signalbox.first_position(p_queue));
    if p_queue = 'internal' then
        select * into key_event_ids, event_ids, v_reasons, next_position from signalbox.expired_events(p_position, p_limit, p_only);
        execution_ids := array(select id from signalbox.execution_log where event_id = any (event_ids));
        effect_ids := array(select id from signalbox.effect_ledger where event_id = any (event_ids));
    else
        select * into execution_ids, v_reasons, next_position from signalbox.expired_executions(p_queue, p_position, p_limit, p_only);
        effect_ids := array(select id from signalbox.effect_ledger where execution_id = any (execution_ids));
    end if;
    counts := jsonb_build_object(
        'dedupe_keys', coalesce(cardinality(key_event_ids), 0), 'events', coalesce(cardinality(event_ids), 0),
        'dedupe_hits', (select count(*) from signalbox.dedupe_hit_log where event_id = any (event_ids)),
        'effects', cardinality(effect_ids), 'executions', cardinality(execution_ids));
    held := (select coalesce(jsonb_object_agg(reason, n), '{}') from (select reason, count(*) as n from unnest(v_reasons) reason group by 1) r);
end
$$;
