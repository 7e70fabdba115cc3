-- JSON for a table's cell, or with p_whole all of it. A large value is not even unpacked.
create or replace function signalbox.excerpt(p_value jsonb, p_whole boolean) returns text
language sql immutable as $$
    select case when p_whole then p_value::text
                when pg_column_size(p_value) > 8000 then '(large: select the row to see it)'
                else left(p_value::text, 240) end
$$;
