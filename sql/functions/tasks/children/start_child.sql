-- Starts the child of an invoke or start step. The latter has chosen its id, as `key`, and does not wait.
create or replace function signalbox.start_child(a signalbox.step_action) returns void
language plpgsql volatile as $$
declare
    v_now    timestamptz := signalbox.now();
    v_child  uuid := coalesce(a.key::uuid, signalbox.new_id(v_now));
    v_input  jsonb := coalesce(a.value, 'null');
    v_parent record;
    v_task   signalbox.tasks;
begin
    select * into v_task from signalbox.tasks where (name = a.name or a.name = any (former_names)) and not removed;
    if not found then
        raise 'there is no task "%" to invoke', left(a.name, 80) using errcode = 'SB404';
    end if;
    perform signalbox.check_emit(a.name, v_input, null, null);
    v_parent := signalbox.count_descendant(a.execution_id, a.name || ' was not invoked');
    insert into signalbox.execution_log
        (id, created_at, since_at, since_seq, task_id, version_id, queue, input, metadata, depth, engine_born, root_id)
    values (v_child, v_now, v_now, signalbox.reached_seq(a.execution_id), v_task.id, v_task.version_id, v_task.queue, v_input,
            v_parent.metadata, v_parent.depth + 1, v_parent.engine_born, v_parent.root_id);
    insert into signalbox.children values (v_child, a.execution_id, a.step, a.flag is true);
    perform signalbox.add_jobs(array[v_child], false);
    perform signalbox.refuse_own_line(a.execution_id, v_child, v_task) where v_task.concurrency_limit is not null and a.kind = 'invoke';
end
$$;
