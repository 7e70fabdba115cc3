-- Ends passes that have nothing to do but wait for their open steps. First it gives up the calls that are unsent at their
-- timeout, and puts off the sleeps that have ended outside their hours.
create or replace function signalbox.park_jobs(p_actions signalbox.step_action[]) returns void
language plpgsql volatile as $$
declare
    v_now     timestamptz := signalbox.now();
    v_overdue signalbox.open_steps[] := array(
        select o from signalbox.open_steps o
        where execution_id = any (array(select execution_id from unnest(p_actions))) and due_at <= v_now and last_answer is null);
begin
    if v_overdue <> '{}' then
        perform signalbox.drop_abandoned_calls(array(
            select (select effect_id from signalbox.calls where execution_id = o.execution_id and step = o.step)
            from unnest(v_overdue) o where kind = 'call'));
        update signalbox.open_steps s set due_at = signalbox.next_opening(v_now, o.calendar)
        from unnest(v_overdue) o where o.calendar ? 'hours' and s.execution_id = any (array[o.execution_id]) and s.step = any (array[o.step]);
    end if;
    perform signalbox.suspend_jobs(p_actions);
end
$$;
