-- What tells a row from its neighbours in a list: what it is about, or else its key, or else how its payload begins.
-- It is a table of one row, so that it is planned with the list and not for each of its rows.
create or replace function signalbox.gist_of(p_event_id uuid, p_execution_id uuid) returns setof text
language sql stable as $$
    select left(coalesce(
        (select string_agg(kind || ' ' || value, ', ') from signalbox.subjects_of(p_event_id, p_execution_id)),
        (select coalesce(dedupe_key, nullif(signalbox.excerpt(payload, false), '{}')) from signalbox.origin_of(p_event_id, p_execution_id))), 240)
$$;
