-- What tells a row from its neighbours in a list: what it is about, or else its key, or else how its payload begins.
create or replace function signalbox.gist_of(p_event_id uuid, p_execution_id uuid) returns text
language plpgsql stable as $$
begin
    return left(coalesce(
        (select string_agg(kind || ' ' || value, ', ') from signalbox.subjects_of(p_event_id, p_execution_id)),
        (select coalesce(dedupe_key, nullif(signalbox.excerpt(payload, false), '{}')) from signalbox.origin_of(p_event_id, p_execution_id))), 240);
end
$$;
