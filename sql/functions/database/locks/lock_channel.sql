-- Taken by whoever changes a channel's state in a transaction that may be left open. Workers then leave the channel alone.
create or replace function signalbox.lock_channel(p_channel_id integer) returns void
language sql volatile as $$
    select pg_advisory_xact_lock(x'53696763'::integer, p_channel_id)
$$;
