-- Whether a payload passes a filter that filter_predicate has compiled.
create or replace function signalbox.passes(p_payload jsonb, p_predicate jsonpath) returns boolean
language sql immutable as $$
    select p_payload @@ p_predicate
$$;
