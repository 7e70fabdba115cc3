-- The range keys between which all values lie that meet one entry of a filter. A side that is open is null.
create or replace function signalbox.bounds_of(p_entry jsonb) returns table (low text, high text)
language sql immutable as $$
    select signalbox.range_key(coalesce(p_entry -> 'prefix', p_entry -> 'gte', p_entry -> 'gt', p_entry)),
           coalesce(rpad(signalbox.range_key(p_entry -> 'prefix'), 41, chr(1114111)),
                    signalbox.range_key(coalesce(p_entry -> 'lte', p_entry -> 'lt', p_entry)))
$$;
