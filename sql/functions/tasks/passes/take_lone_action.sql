-- One of the actions that share their statement and commit with others, but not their queries.
create or replace function signalbox.take_lone_action(a signalbox.step_action) returns void
language plpgsql volatile as $$
begin
    if a.kind = 'round' then
        perform signalbox.finish_round(a.execution_id, a.token, a.step, a.value, a.steps);
    elsif a.kind = 'choice' then
        perform signalbox.begin_choice(a.execution_id, a.token, a.step, a.value, a.span, a.flag);
    elsif a.kind = 'arm' then
        perform signalbox.arm_cancels(a.execution_id, a.token, a.value);
    elsif (case a.kind when 'call' then signalbox.call_step(a.execution_id, a.token, a.step, a.name, a.message, a.value, a.flag)
                       else signalbox.invoke_step(a.execution_id, a.token, a.step, a.name, coalesce(a.value, 'null')) end) is not null then
        -- It has its answer at once, and the next pass goes on from there.
        perform signalbox.release_jobs(array[a.execution_id], array[a.token], true);
    end if;
end
$$;
