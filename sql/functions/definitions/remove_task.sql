-- Operator: retires a C++ task, so that events no longer start it. Its executions stay.
create or replace function signalbox.remove_task(p_name text, p_by text default null, p_note text default null) returns void
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_id integer;
begin
    perform signalbox.keep_definitions();
    update signalbox.tasks set removed = true where name = p_name and origin = 'code' returning id into v_id;
    if not found then
        raise 'there is no C++ task "%"', left(p_name, 80) using errcode = 'SB404';
    end if;
    perform signalbox.require_invoked_tasks(array[v_id]);
    perform signalbox.unsubscribe(array(select id from signalbox.event_subscriptions where kind = 'task' and task_id = v_id));
    perform signalbox.audit(p_by, 'remove task', p_name, p_note);
end
$$;
