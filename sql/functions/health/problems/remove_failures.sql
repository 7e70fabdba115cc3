-- Takes effects and executions out of their problems.
create or replace function signalbox.remove_failures(p_effect_ids bigint[], p_execution_ids uuid[]) returns void
language sql volatile as $$
    with effects as (
        delete from signalbox.open_failures where effect_id = any (p_effect_ids) returning kind, subject_id, problem_id
    ), executions as (
        delete from signalbox.open_failures where execution_id = any (p_execution_ids) returning kind, subject_id, problem_id
    )
    insert into signalbox.counter_deltas
    select signalbox.now(), -count(*), format('problem.%s.%s', kind, subject_id), problem_id::text
    from (select * from effects union all select * from executions) removed group by 3, 4
$$;
