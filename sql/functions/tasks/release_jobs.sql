-- Gives executions back for any worker to go on with, at no cost to their attempts. p_started: their code has begun to run.
-- p_one_by_one: the database has refused their passes, so they take those steps again and record each by itself. The step at
-- fault then fails with its own reason, and one that waits for a lock waits alone.
-- One that another transaction holds is left to its lease.
create or replace function signalbox.release_jobs(p_ids uuid[], p_tokens bigint[], p_started boolean, p_one_by_one boolean default false)
returns void
language plpgsql volatile set lock_timeout = '1s' as $$
begin
    update signalbox.jobs set token = null, worker = null, lease_until = null, started = started or p_started,
        one_by_one = one_by_one or p_one_by_one
    where execution_id = any (array(
        select j.execution_id from unnest(p_ids, p_tokens) held(id, token),
               lateral (select execution_id from signalbox.jobs where execution_id = held.id and token = held.token
                        for update skip locked) j));
    perform signalbox.wake_workers();
end
$$;
