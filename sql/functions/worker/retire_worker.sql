-- A worker has finished what it had.
create or replace function signalbox.retire_worker(p_id text) returns void
language sql volatile set lock_timeout = '1s' as $$
    update signalbox.workers set seen_at = signalbox.now(), stopped_at = signalbox.now() where id = p_id
$$;
