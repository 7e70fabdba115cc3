-- Adds, changes or renames a task ({queue, event, filter, renamed_from, waits_for}) with its trigger, and returns its id.
-- Needs the matcher lock.
create or replace function signalbox.store_task(p_name text, p_task jsonb, p_origin text) returns integer
language plpgsql volatile as $$
declare
    v_task signalbox.tasks;
begin
    perform signalbox.check_name('task', p_name);
    update signalbox.tasks set former_names = array_remove(former_names, p_name) || name::text, name = p_name
    where name = p_task ->> 'renamed_from' and not exists (select from signalbox.tasks where name = p_name);

    select * into v_task from signalbox.tasks where p_name = any (former_names) or name = p_task ->> 'renamed_from';
    if v_task.name = p_task ->> 'renamed_from' then
        raise '% cannot be renamed to %: a task of that name exists, or did', v_task.name, p_name
            using errcode = 'SB409', column = 'renamed_from';
    elsif exists (select from signalbox.execution_log where task_id = v_task.id) then
        raise '% was renamed to %, and its deliveries still carry the old name: choose another', p_name, v_task.name
            using errcode = 'SB409';
    end if;
    update signalbox.tasks set former_names = array_remove(former_names, p_name) where id = v_task.id;
    if exists (select from signalbox.tasks where name = p_name and origin <> p_origin) then
        raise 'the name % belongs to %', p_name, case p_origin when 'file' then 'a C++ task' else 'a workflow' end using errcode = 'SB409';
    end if;

    insert into signalbox.tasks (name, origin, queue, waits_for)
    values (p_name, p_origin, signalbox.ensure_queue(coalesce(p_task ->> 'queue', 'default')),
            case when p_task ? 'waits_for' then array(select jsonb_array_elements_text(p_task -> 'waits_for')) end)
    on conflict (name) do update set queue = excluded.queue, waits_for = excluded.waits_for, removed = false
    returning * into v_task;

    perform signalbox.unsubscribe(array(select id from signalbox.event_subscriptions where kind = 'task' and task_id = v_task.id and kind <> 'wait'));
    perform signalbox.check_emit(event_name, '{}', null, null),
            signalbox.subscribe('task', event_name, coalesce(p_task -> 'filter', '{}'), v_task.id)
    from jsonb_array_elements_text('[]'::jsonb || (p_task -> 'event')) event_name;
    return v_task.id;
end
$$;
