-- Notifies the workers, but only if one has gone to sleep since the last notification: NOTIFY takes a
-- cluster-wide lock at commit. A missed notification costs one poll interval and nothing else.
-- p_for is "events" if only the matcher has work.
create or replace function signalbox.wake_workers(p_for text default '') returns void
language plpgsql volatile as $$
begin
    -- PREPARE TRANSACTION refuses a transaction that has notified.
    if pg_sequence_last_value('signalbox.worker_is_idle') = 1 and current_setting('max_prepared_transactions') = '0' then
        perform setval('signalbox.worker_is_idle', 0), pg_notify('signalbox', p_for);
    end if;
end
$$;
