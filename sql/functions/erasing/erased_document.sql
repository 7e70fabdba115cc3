-- A text after an erasure. If it was JSON it still is, and if nothing was in it, it is unchanged to the byte.
create or replace function signalbox.erased_document(p_text text, e signalbox.erasure) returns text
language plpgsql immutable as $$
declare
    v_json   jsonb := signalbox.as_json(p_text);
    v_erased jsonb := signalbox.erased_json(v_json, e);
begin
    return case when v_erased <> v_json then v_erased::text when v_json is null then signalbox.erased_text(p_text, e) else p_text end;
end
$$;
