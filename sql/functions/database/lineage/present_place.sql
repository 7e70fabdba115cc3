-- What any role can tell of where the database is. `storage` differs in a loaded dump, in a copy within a cluster and
-- after pg_upgrade. `server` differs after a promotion or a recovery to a point in time, and on another port.
-- A base backup's WAL ends with a whole segment, which that of a crash hardly ever does.
create or replace function signalbox.present_place(out storage text, out server text, out is_from_base_backup boolean)
language plpgsql stable as $$
begin
    storage := concat_ws(' ', 'signalbox.lineage'::regclass::oid, (select oid from pg_database where datname = current_database()));
    server := current_setting('port');
    is_from_base_backup := false;
    storage := storage || ' ' || (pg_control_system()).system_identifier;
    server := server || ' ' || left(pg_walfile_name(pg_current_wal_lsn()), 8);
    is_from_base_backup := coalesce((pg_last_wal_replay_lsn() - '0/0') % pg_size_bytes(current_setting('wal_segment_size')) = 0, false);
exception
    -- Some hosted servers withhold these functions.
    when insufficient_privilege or feature_not_supported or object_not_in_prerequisite_state then null;
end
$$;
