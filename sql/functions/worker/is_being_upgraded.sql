-- Whether a migration has asked the workers to stand aside. See sql/setup/stand_aside.sql.
create or replace function signalbox.is_being_upgraded() returns boolean
language sql volatile as $$
    select not pg_try_advisory_xact_lock_shared(x'5369676e616c00ff'::bigint)
$$;
