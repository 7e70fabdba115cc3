-- Keeps `apply` away until the end of an operator's transaction, so that it cannot remove what the action revives.
-- Workers never ask for this lock.
create or replace function signalbox.keep_definitions() returns void
language plpgsql volatile as $$
begin
    perform signalbox.require_read_committed(), pg_advisory_xact_lock_shared(x'5369676e616c0003'::bigint);
end
$$;
