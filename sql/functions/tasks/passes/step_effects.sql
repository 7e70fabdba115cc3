-- The effects that deliver and call steps ask for, in order.
create or replace function signalbox.step_effects(p_steps signalbox.step_action[]) returns signalbox.wanted_effect[]
language plpgsql volatile as $$
declare
    v_channels jsonb := (
        select jsonb_object_agg(named.name, jsonb_build_object('id', c.id, 'name', c.name))
        from (select distinct name from unnest(p_steps)) named, signalbox.step_channel(named.name) c);
begin
    perform signalbox.check_payload(value, 'the data'), signalbox.check_payload(to_jsonb(message), 'the message') from unnest(p_steps)
    where pg_column_size(value) >= 512 or octet_length(message) >= 512;
    return array(
        select row((c ->> 'id')::integer, format('%s:%s:%s/%s', coalesce(x.event_id, x.id), c ->> 'name', x.task, a.step), x.event_id, x.id,
                   null, null, null, null, null, a.step, a.message, a.value, a.kind = 'call', null, null, null, null, null,
                   case when a.keeps_order then x.id end, case when a.keeps_order then a.branch end, null, null, null)::signalbox.wanted_effect
        from unnest(p_steps) a, lateral (select v_channels -> a.name as c) channel,
             lateral (select x.id, x.event_id, (select name from signalbox.tasks where id = x.task_id) as task
                      from signalbox.execution_log x where x.id = a.execution_id offset 0) x);
end
$$;
