-- What a worker needs to send these effects, which it has claimed, in their order.
create or replace function signalbox.send_contents(p_ids bigint[])
returns table (effect_id bigint, token bigint, is_call boolean, effect_key text, event_id uuid, type text,
               happened_at timestamptz, payload jsonb, metadata jsonb, data jsonb, template text, message text,
               members jsonb, alert_key uuid, is_resolution boolean, pinned_settings jsonb, execution_id uuid,
               traceparent text, tracestate text)
language plpgsql volatile strict as $$
#variable_conflict use_column
declare
    v_is_tracing boolean := signalbox.is_tracing();
begin
    return query
    select o.effect_id, o.token, o.is_call, m.effect_key::text, m.event_id, m.type::text, m.happened_at, m.payload, m.metadata,
           m.data, m.template, m.message, case when o.is_digest then m.members end, m.alert_key, m.is_resolution,
           case when o.body_version_id <> o.version_id then signalbox.settings_of_send(o.version_id, o.body_version_id) end,
           m.execution_id, trace.headers[1], trace.headers[2]
    from unnest(p_ids) claimed
    cross join lateral (select * from signalbox.open_effects where effect_id = claimed offset 0) o
    cross join lateral (select * from signalbox.effect_contents where id = claimed offset 0) m
    cross join lateral (select case when v_is_tracing or m.metadata ? 'traceparent' then signalbox.trace_headers(claimed, o.token) end
                               as headers offset 0) trace;
end
$$;
