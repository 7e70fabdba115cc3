-- Whether a route or trigger on p_pattern takes events of this name. A trailing * stands for any rest, but a lone one
-- leaves out the engine's own events.
create or replace function signalbox.name_fits(p_pattern text, p_name text) returns boolean
language sql immutable as $$
    select case when p_pattern = '*' then not starts_with(p_name, 'signalbox.')
                when right(p_pattern, 1) = '*' then starts_with(p_name, left(p_pattern, -1))
                else p_name = p_pattern end
$$;
