-- Moves all deltas into the totals and the histories, samples the backlogs, and forgets what is too old for a chart.
-- One caller at a time does the work.
create or replace function signalbox.fold_counters() returns void
language plpgsql volatile set lock_timeout = '1s' as $$
begin
    if pg_try_advisory_xact_lock(x'5369676e616c0002'::bigint) then
        perform signalbox.fold_counter_deltas(), signalbox.fold_execution_deltas(), signalbox.sample_backlogs(), signalbox.trim_history();
    end if;
end
$$;
