-- A span as programs read it.
create or replace function signalbox.milliseconds(p_span interval) returns bigint
language sql immutable as $$
    select (extract(epoch from p_span) * 1000)::bigint
$$;
