-- For an execution that fails: gives up all that it waits for, and keeps how its calls and children stood. Returns those.
create or replace function signalbox.abandon_open_steps(p_execution_id uuid) returns text[]
language plpgsql volatile as $$
begin
    perform signalbox.unsubscribe(array(select id from signalbox.event_subscriptions where execution_id = p_execution_id and not cancels));
    delete from signalbox.open_steps where execution_id = p_execution_id and kind in ('sleep', 'wait');
    perform signalbox.abandon_step(execution_id, step, 'cancelled, as its parent has failed')
    from signalbox.open_steps where execution_id = p_execution_id and last_answer is null;
    update signalbox.open_steps o
    set last_answer = case kind when 'call' then coalesce(signalbox.call_answer(o, true), '{"status": "ambiguous"}')
                                else signalbox.child_answer(o, true) end
    where execution_id = p_execution_id and last_answer is null;
    return array(select step from signalbox.open_steps where execution_id = p_execution_id);
end
$$;
