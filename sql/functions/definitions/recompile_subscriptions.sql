-- Compiles the routes and task triggers again after event definitions have changed, and raises if one
-- no longer fits. Needs the matcher lock.
create or replace function signalbox.recompile_subscriptions(p_kinds text[] default '{route,task}') returns void
language plpgsql volatile as $$
declare
    v_old signalbox.event_subscriptions;
begin
    for v_old in
        select * from signalbox.unsubscribe(array(select id from signalbox.event_subscriptions where kind <> 'wait' and kind = any (p_kinds)))
    loop
        perform signalbox.subscribe(v_old.kind, v_old.event_name, v_old.filter, v_old.task_id, v_old.route, v_old.channel_ids, v_old.template, v_old.noise);
    end loop;
exception when sqlstate 'SB400' then
    raise 'the filter of % would break: %',
        coalesce('the route ' || v_old.route, (select 'the task ' || name from signalbox.tasks where id = v_old.task_id)), sqlerrm
        using errcode = 'SB409';
end
$$;
