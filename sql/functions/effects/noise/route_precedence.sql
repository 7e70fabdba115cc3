-- Of several routes that send one event to one channel, those that hold nothing back come first, and then those with a digest.
create or replace function signalbox.route_precedence(p_noise jsonb) returns integer
language sql immutable as $$
    select case when p_noise is null then 0 when p_noise ? 'digest' then 1 else 2 end
$$;
