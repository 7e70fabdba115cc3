-- Held by each of a worker's rounds, so that the worker can wait out one whose reply it lost.
create or replace function signalbox.lock_sender(p_worker text) returns void
language sql volatile as $$
    select pg_advisory_xact_lock(x'53696773'::integer, hashtext(p_worker))
$$;
