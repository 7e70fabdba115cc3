-- How many things an audited action was done to.
create or replace function signalbox.audited_count(p_detail jsonb) returns bigint
language sql immutable as $$
    select coalesce(max(jsonb_array_length(p_detail -> key)), 1)
    from unnest('{effect_keys,events,executions,problems,deliveries}'::text[]) key where jsonb_typeof(p_detail -> key) = 'array'
$$;
