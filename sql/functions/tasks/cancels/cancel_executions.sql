-- Operator: ends live executions and all their descendants. One that is running can record nothing more. Returns how many.
create or replace function signalbox.cancel_executions(p_ids uuid[], p_by text default null, p_note text default null)
returns integer
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_reason    text := concat('cancelled by ', coalesce(nullif(p_by, ''), session_user), ': ' || nullif(p_note, ''));
    v_all       uuid[] := '{}';
    v_cancelled uuid[];
    v_waits     bigint[];
begin
    while cardinality(p_ids) > 0 loop
        v_cancelled := '{}';
        -- An execution may turn from a job into a wait, or back, between the two statements.
        loop
            with removed as (delete from signalbox.jobs where execution_id = any (p_ids) returning execution_id)
            select v_cancelled || array(select * from removed) into v_cancelled;

            v_waits := signalbox.hold_waits(array(
                select id from signalbox.event_subscriptions where execution_id = any (p_ids) and not cancels and branch = 0));
            v_cancelled := v_cancelled || array(select execution_id from signalbox.unsubscribe(v_waits)
                                                 where not cancels and branch = 0 and not beside_job);

            exit when not exists (select from signalbox.jobs where execution_id = any (p_ids))
                  and not exists (select from signalbox.event_subscriptions where execution_id = any (p_ids) and not cancels and branch = 0);
        end loop;
        v_all := v_all || v_cancelled;
        p_ids := array(select child_id from signalbox.record_cancels(v_cancelled, array_fill(v_reason, array[cardinality(v_cancelled)])));
    end loop;
    perform signalbox.wake_workers();
    return signalbox.audit_executions(p_by, 'cancel execution', v_all, p_note);
end
$$;
