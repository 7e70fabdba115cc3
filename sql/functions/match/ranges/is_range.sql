-- Whether each entry that a filter has for a field is bounded on a side.
create or replace function signalbox.is_range(p_entries jsonb) returns boolean
language plpgsql immutable as $$
begin
    return (select bool_and(num_nonnulls(low, high) > 0) from jsonb_array_elements('[]'::jsonb || p_entries) entry, signalbox.bounds_of(entry));
end
$$;
