-- Starts the timeouts of executions whose jobs the caller holds. One that runs already is put off by as long as its job has
-- waited for a worker, so that a backlog makes nothing time out.
create or replace function signalbox.set_deadlines(p_actions signalbox.step_action[]) returns void
language plpgsql volatile as $$
declare
    v_now timestamptz := signalbox.now();
    v_ids uuid[] := array(select execution_id from unnest(p_actions) where kind = 'deadline');
begin
    perform signalbox.put_off_deadlines(v_ids, array(select (select run_at from signalbox.jobs where execution_id = id) from unnest(v_ids) id));
    update signalbox.jobs set run_at = greatest(run_at, v_now) where execution_id = any (v_ids);
    insert into signalbox.execution_deadlines
    select execution_id, v_now, v_now + span from unnest(p_actions) where kind = 'deadline'
    on conflict do nothing;
end
$$;
