-- Raises if giving an event the fields p_fields would remove, retype or repoint one that a live execution needs.
create or replace function signalbox.require_fields_kept(p_name text, p_fields jsonb) returns void
language plpgsql stable as $$
declare
    v_field text;
    v_task  text;
begin
    for v_field in
        select f.key from signalbox.event_definitions d, jsonb_each(d.fields) f
        where d.name = p_name and f.value is distinct from p_fields -> f.key
    loop
        v_task := coalesce(
            (select (select name from signalbox.tasks where id = task_id) from signalbox.event_subscriptions
             where kind = 'wait' and event_name = p_name and filter ? v_field limit 1),
            (select task from signalbox.live_workflow_steps() where step ->> 'wait_for' = p_name and step -> 'filter' ? v_field limit 1));
        if v_task is not null then
            raise 'the filterable field "%" of % cannot be %: live executions of % wait on it. Let them finish, or cancel them',
                v_field, p_name,
                case when p_fields ? v_field then 'given another type or path' else 'removed' end, v_task
                using errcode = 'SB409', column = 'filterable';
        end if;
    end loop;
end
$$;
