-- Whether an event or input meets a compiled --where, leaving its replies aside. That is a list of conditions, each of
-- which may be null: on the payload, on the payload with the event's $name, on the metadata, on either, and on a reply.
create or replace function signalbox.meets(p_where jsonpath[], p_name text, p_payload jsonb, p_metadata jsonb) returns boolean
language sql stable as $$
    select ((p_where[1] is null or p_payload @@ p_where[1])
            and (p_where[2] is null or jsonb_path_match(p_payload, p_where[2], jsonb_build_object('name', coalesce(p_name, '')), true))
            and (p_where[3] is null or coalesce(p_metadata, '{}') @@ p_where[3])
            and (p_where[4] is null or p_payload @@ p_where[4] or p_metadata @@ p_where[4])) is true
$$;
