-- What a payload has at a filterable field's path: SQL NULL if nothing, and for a field in a list all of its values.
create or replace function signalbox.field_value(p_payload jsonb, p_path jsonb) returns jsonb
language sql immutable as $$
    select case when p_path @> '[null]'
                then jsonb_path_query_array(p_payload, signalbox.json_path(p_path))
                else p_payload #> array(select jsonb_array_elements_text(p_path)) end
$$;
