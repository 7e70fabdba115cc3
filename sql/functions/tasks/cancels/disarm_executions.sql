-- Removes the cancel_on and the waits of those of these executions that have ended. Returns those of which someone holds a part.
create or replace function signalbox.disarm_executions(p_ids uuid[]) returns uuid[]
language plpgsql volatile as $$
declare
    v_ended uuid[] := array(select execution_id from signalbox.execution_outcomes where execution_id = any (p_ids));
begin
    if v_ended = '{}' then
        return v_ended;
    end if;
    -- The outcome again, in the snapshot that finds the rows: a retry may have armed it anew.
    perform signalbox.unsubscribe(array(
        select id from signalbox.event_subscriptions s
        where execution_id = any (v_ended)
          and (select true from signalbox.execution_outcomes where execution_id = s.execution_id) for update skip locked));
    return array(select execution_id from signalbox.event_subscriptions where execution_id = any (v_ended));
end
$$;
