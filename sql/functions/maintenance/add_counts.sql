-- The sum of two objects of counts.
create or replace function signalbox.add_counts(p_first jsonb, p_second jsonb) returns jsonb
language sql immutable as $$
    select p_first || coalesce(jsonb_object_agg(key, value::bigint + coalesce((p_first ->> key)::bigint, 0)), '{}') from jsonb_each(p_second)
$$;
