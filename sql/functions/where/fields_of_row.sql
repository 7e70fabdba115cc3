-- The values of compiled --columns ({field: {source, path, by_name}}) for what belongs to this event, execution or effect.
create or replace function signalbox.fields_of_row(p_columns jsonb, p_event_id uuid, p_execution_id uuid, p_effect_id bigint)
returns setof text
language sql stable as $$
    select jsonb_object_agg(c.key, case c.value ->> 'source'
               when 'payload' then signalbox.field_value(o.payload, coalesce(c.value -> 'by_name' -> o.name, c.value -> 'path'))
               when 'metadata' then signalbox.field_value(o.metadata, c.value -> 'path')
               else (select value_there from signalbox.replies_to(p_event_id, p_execution_id, p_effect_id) reply,
                                       signalbox.field_value(reply, c.value -> 'path') value_there
                     where value_there is not null limit 1) end)::text
    from jsonb_each(p_columns) c, signalbox.origin_of(p_event_id, p_execution_id) o
$$;
