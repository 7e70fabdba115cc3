-- Takes the lock under which events are dispatched, waits look back and time out, and definitions change.
-- One holder at a time is what makes "the earliest event" exact and leaves no gap for a lost wake-up.
-- No operator's action takes it, as its transaction may be left open.
-- Lock order: the definitions, this lock, jobs, waits, effects, channels.
create or replace function signalbox.lock_matcher() returns void
language plpgsql volatile as $$
begin
    perform signalbox.require_read_committed(), pg_advisory_xact_lock(x'5369676e616c0001'::bigint);
end
$$;
