-- Files effects or executions under their problems. A channel or task has at most 20 problems of a kind and one more
-- for each code, so that replies which never repeat still read as few causes.
create or replace function signalbox.add_failures(p_failures signalbox.open_failures[]) returns void
language plpgsql volatile as $$
begin
    with given as materialized (
        select *, format('problem.%s.%s', kind, subject_id) as metric,
               signalbox.key_hash(concat_ws(' ', kind, subject_id, cause)) as own_id
        from unnest(p_failures) with ordinality
    ), known as materialized (
        select metric, subject from signalbox.counters where metric = any (array(select distinct metric from given)) and value > 0
    ), crowded_out as materialized (
        select own_id
        from (select metric, own_id, row_number() over (partition by metric order by count(*) desc, min(ordinality)) as place
              from given where own_id::text not in (select subject from known) group by metric, own_id) fresh
        where place + (select count(*) from known where metric = fresh.metric) > 20
    ), added as (
        insert into signalbox.open_failures (at, effect_id, execution_id, problem_id, subject_id, kind, code, cause, ask_from)
        select at, effect_id, execution_id, signalbox.key_hash(concat_ws(' ', kind, subject_id, filed.cause)), subject_id, kind,
               code, filed.cause,
               -- A receiver knows a digest by one id, and not its members.
               case when kind = 'ambiguous' and (select true from signalbox.digest_members m where m.effect_id = given.effect_id) is null then at end
        from given, lateral (select case when own_id not in (select own_id from crowded_out) then cause
                                         else coalesce('answered ' || code || ': other replies', 'other errors') end as cause) filed
        order by at, ordinality
        returning kind, subject_id, problem_id
    )
    insert into signalbox.counter_deltas
    select signalbox.now(), count(*), format('problem.%s.%s', kind, subject_id), problem_id::text from added group by 3, 4;
end
$$;
