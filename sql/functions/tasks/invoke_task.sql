-- Starts a task without an event, in the caller's transaction, and returns the execution's id.
-- p_dedupe_key is scoped to task and queue: a repeat returns the existing execution, and replaces its
-- input if it has not started. With p_at it starts then, and a repeat moves that time while it is still to come.
-- Repeating a call with the same p_id changes nothing.
-- With p_by or p_note it is an operator's doing, and is audited.
create or replace function signalbox.invoke_task(
    p_task text, p_input jsonb default '{}', p_id uuid default null, p_dedupe_key text default null,
    p_metadata jsonb default null, p_queue text default null, p_by text default null, p_note text default null,
    p_at timestamptz default null)
returns uuid
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_now   timestamptz := signalbox.now();
    v_id    uuid := coalesce(p_id, signalbox.new_id(v_now));
    v_hash  uuid := signalbox.key_hash(p_dedupe_key);
    v_task  signalbox.tasks;
    v_queue text;
    v_first uuid;
    v_is_early boolean;
begin
    select * into v_task from signalbox.tasks where name = p_task and not removed;
    if not found then
        raise 'there is no task "%" (defined: %)', left(p_task, 80),
            coalesce((select string_agg(name, ', ' order by name) from signalbox.tasks where not removed), 'none')
            using errcode = 'SB404';
    end if;
    perform signalbox.check_emit(p_task, p_input, p_dedupe_key, p_metadata);
    if p_at > v_now + interval '100 years' then
        raise 'an execution starts within 100 years, and not at %', p_at using errcode = 'SB400';
    end if;
    v_queue := case when p_queue is null then v_task.queue else signalbox.ensure_queue(p_queue) end;

    if p_by is not null or p_note is not null then
        perform signalbox.audit(p_by, 'invoke task', p_task, p_note, jsonb_build_object('dedupe_key', p_dedupe_key, 'id', v_id, 'at', p_at));
    end if;
    loop
        insert into signalbox.execution_log
            (id, created_at, since_at, since_seq, task_id, version_id, key_hash, queue, dedupe_key, input, metadata, start_at)
        values (v_id, v_now, v_now, nextval('signalbox.event_batches'), v_task.id, v_task.version_id, v_hash, v_queue,
                p_dedupe_key, p_input, p_metadata, p_at)
        on conflict do nothing;
        if found then
            if not signalbox.starts_in_stages(v_task) and p_at is null then
                insert into signalbox.jobs (execution_id, run_at, task_id, queue) values (v_id, v_now, v_task.id, v_queue);
            else
                perform signalbox.add_jobs(array[v_id], false);
            end if;
            perform signalbox.wake_workers();
            return v_id;
        elsif exists (select from signalbox.execution_log where id = v_id) then
            return v_id;
        end if;

        select id into v_first from signalbox.execution_log where key_hash = v_hash and task_id = v_task.id and queue = v_queue;
        if found then
            -- A new row version, not just a lock: a claim that began earlier passes over it, and so
            -- cannot hand out the old input.
            update signalbox.jobs set run_at = case when to_line_up then greatest(coalesce(p_at, run_at), v_now) else run_at end
            where execution_id = v_first and not started and token is null
            returning to_line_up into v_is_early;
            if found then
                update signalbox.execution_log set input = p_input, start_at = coalesce(case when v_is_early then p_at end, start_at)
                where id = v_first;
            end if;
            return v_first;
        end if;
    end loop;
end
$$;
