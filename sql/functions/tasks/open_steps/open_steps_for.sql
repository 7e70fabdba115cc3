-- Begins the sleeps, calls and children among these actions, whose jobs the caller holds.
create or replace function signalbox.open_steps_for(p_actions signalbox.step_action[]) returns void
language plpgsql volatile as $$
declare
    v_now timestamptz := signalbox.now();
    v_new signalbox.step_action[];
begin
    with opened as (
        insert into signalbox.open_steps (execution_id, began_at, due_at, step, kind, calendar)
        select execution_id, v_now, case when kind = 'sleep' and value is not null then signalbox.wake_time(value, v_now) else v_now + span end,
               step, kind, case kind when 'sleep' then value end
        from unnest(p_actions) where kind in ('sleep', 'call', 'invoke')
        on conflict do nothing
        returning execution_id, step
    )
    select array(select a from unnest(p_actions) a
                 where kind in ('call', 'invoke') and (execution_id, step) in (select * from opened)) into v_new;
    perform signalbox.begin_calls(array(select a from unnest(v_new) a where kind = 'call')) where exists (select from unnest(v_new) where kind = 'call');
    perform signalbox.begin_child(a) from unnest(v_new) a where kind = 'invoke';
end
$$;
