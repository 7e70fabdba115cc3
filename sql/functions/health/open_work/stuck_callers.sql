-- For stuck_executions: those whose call will not end without a person.
create or replace function signalbox.stuck_callers() returns uuid[]
language plpgsql stable as $$
declare
    v_halted integer[];
begin
    if not exists (select from signalbox.live_executions where waits_for = 'reply') then
        return '{}';
    end if;
    v_halted := array(select id from signalbox.channel_holds where waits_for in ('person', 'paused_channel'));
    if v_halted = '{}' and not exists (select from signalbox.counters where metric in ('effects.ambiguous', 'effects.failed') and value > 0) then
        return '{}';
    end if;
    return array(
        select distinct caller from signalbox.longest_parked('reply') caller
        cross join lateral (select (select effect_id from signalbox.calls where execution_id = caller and step = o.step)
                            from signalbox.open_steps o
                            where execution_id = caller and kind = 'call' and due_at is null and last_answer is null offset 0) c
        cross join lateral (select f from signalbox.open_effects f where effect_id = c.effect_id offset 0) open
        where case when (f).status = 'ambiguous' then signalbox.awaits_decision(f)
                   when (f).status = 'failed' then false
                   when (f).channel_id = any (v_halted) then (f).owner is null
                   when (f).waits_for = 'turn' then (
                       select bool_or(signalbox.awaits_decision(head)) from signalbox.open_effects head
                       where channel_id = (f).channel_id and order_key = (f).order_key and (waits_for = 'turn') = false) end);
end
$$;
