-- A worker's side of lock_channel. If it is true, only other workers can hold the channel's state, and briefly.
create or replace function signalbox.try_use_channel(p_channel_id integer) returns boolean
language sql volatile as $$
    select pg_try_advisory_xact_lock_shared(x'53696763'::integer, p_channel_id)
$$;
