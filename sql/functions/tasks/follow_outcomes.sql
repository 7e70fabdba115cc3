-- All that follows when executions end, or when their outcome is taken back or removed: they are untied, and problems
-- stay equal to the failed ones.
create or replace function signalbox.follow_outcomes() returns trigger
language plpgsql volatile as $$
declare
    v_all    uuid[];
    v_failed uuid[];
begin
    select array_agg(execution_id), array_agg(execution_id) filter (where state = 'failed') into v_all, v_failed from changed_rows;
    if v_all is not null and tg_op = 'INSERT' then
        perform signalbox.untie_executions(v_all);
        if signalbox.is_tracing() then
            insert into signalbox.span_queue (queued_at, kind, ids) values (signalbox.now(), 'execution', v_all);
        end if;
    end if;
    if v_failed is not null and tg_op = 'INSERT' then
        perform signalbox.add_failed_executions(v_failed);
    elsif v_failed is not null then
        perform signalbox.remove_failures(null, v_failed);
    end if;
    return null;
end
$$;

create or replace trigger follow_inserted after insert on signalbox.execution_outcomes
    referencing new table as changed_rows execute function signalbox.follow_outcomes();
create or replace trigger follow_deleted after delete on signalbox.execution_outcomes
    referencing old table as changed_rows execute function signalbox.follow_outcomes();
