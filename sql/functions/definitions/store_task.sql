-- Adds, changes or renames a task ({queue, event, filter, renamed_from, waits_for, priority, concurrency, cancel_on,
-- rate_limit, debounce}) with its trigger, and returns its id.
-- Needs the matcher lock.
create or replace function signalbox.store_task(p_name text, p_task jsonb, p_origin text) returns integer
language plpgsql volatile as $$
declare
    v_task  signalbox.tasks;
    v_limit integer;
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

    perform signalbox.check_emit(c ->> 'event', '{}', null, null) from jsonb_array_elements(p_task -> 'cancel_on') c;
    v_limit := (select concurrency_limit from signalbox.tasks where name = p_name);
    insert into signalbox.tasks (name, origin, queue, waits_for, priority, concurrency_limit, concurrency_by, cancel_on,
                                 start_spacing, rate_by, debounce_period, debounce_max, debounce_by)
    values (p_name, p_origin, signalbox.ensure_queue(coalesce(p_task ->> 'queue', 'default')),
            case when p_task ? 'waits_for' then array(select jsonb_array_elements_text(p_task -> 'waits_for')) end,
            coalesce((p_task -> 'priority')::integer, 0), (p_task #> '{concurrency,limit}')::integer, p_task #>> '{concurrency,by}',
            p_task -> 'cancel_on', (p_task #>> '{rate_limit,period}')::interval / (p_task #> '{rate_limit,starts}')::integer,
            p_task #>> '{rate_limit,by}', (p_task #>> '{debounce,period}')::interval, (p_task #>> '{debounce,max}')::interval,
            p_task #>> '{debounce,by}')
    on conflict (name) do update set queue = excluded.queue, waits_for = excluded.waits_for, removed = false,
        priority = excluded.priority, concurrency_limit = excluded.concurrency_limit, concurrency_by = excluded.concurrency_by,
        cancel_on = excluded.cancel_on, had_cancel_on = tasks.had_cancel_on or tasks.cancel_on is not null,
        start_spacing = excluded.start_spacing, rate_by = excluded.rate_by,
        debounce_period = excluded.debounce_period, debounce_max = excluded.debounce_max, debounce_by = excluded.debounce_by
    returning * into v_task;
    if v_limit is distinct from v_task.concurrency_limit then
        perform signalbox.change_concurrency(v_task);
    end if;

    perform signalbox.shorten_holds(v_task);

    perform signalbox.unsubscribe(array(select id from signalbox.event_subscriptions where kind = 'task' and task_id = v_task.id and kind <> 'wait'));
    perform signalbox.check_emit(event_name, '{}', null, null),
            signalbox.subscribe('task', event_name, coalesce(p_task -> 'filter', '{}'), v_task.id)
    from jsonb_array_elements_text('[]'::jsonb || (p_task -> 'event')) event_name;
    return v_task.id;
end
$$;
