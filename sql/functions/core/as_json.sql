-- A reply or a body as JSON. Null if it is none.
create or replace function signalbox.as_json(p_text text) returns jsonb
language plpgsql immutable strict as $$
begin
    return p_text::jsonb;
exception when data_exception or program_limit_exceeded then
    return null;
end
$$;
