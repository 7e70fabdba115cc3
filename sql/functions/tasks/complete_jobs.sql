-- Records executions as completed, passing over those whose token has changed. Returns those that another transaction
-- holds, which the caller offers again later.
create or replace function signalbox.complete_jobs(p_ids uuid[], p_tokens bigint[], p_results jsonb[]) returns setof uuid
language plpgsql volatile set lock_timeout = '50ms' as $$
declare
    v_now  timestamptz := signalbox.now();
    v_held uuid[] := '{}';
begin
    -- Looking for locks first would cost every batch a second write per job.
    for round in 1 .. 2 loop
        begin
            with finished as (
                delete from signalbox.jobs j
                using (select unnest(p_ids), unnest(p_tokens), unnest(p_results)) done(id, token, result)
                where j.execution_id = any (array[done.id]) and j.token = done.token and done.id <> all (v_held)
                returning j.execution_id, j.task_id, done.result
            )
            insert into signalbox.execution_outcomes (execution_id, finished_at, task_id, state, result)
            select execution_id, v_now, task_id, 'completed', result from finished;
            exit;
        exception when lock_not_available then
            if round = 2 then
                raise;
            end if;
            v_held := array(select execution_id from signalbox.jobs where execution_id = any (p_ids) except
                            select * from (select execution_id from signalbox.jobs where execution_id = any (p_ids)
                                           for update skip locked) free);
        end;
    end loop;
    return query select unnest(v_held);
end
$$;
