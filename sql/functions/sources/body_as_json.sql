-- A quarantined delivery's body as JSON. Null if it is none.
create or replace function signalbox.body_as_json(p_body bytea) returns jsonb
language plpgsql stable strict as $$
begin
    return signalbox.as_json(convert_from(p_body, 'UTF8'));
exception when data_exception then
    return null;
end
$$;
