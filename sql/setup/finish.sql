-- Closes a migration: drops the older signatures of the functions just loaded. A function that is gone
-- altogether is dropped by a numbered migration, since one with an unknown name may be a user's own.
do $$
declare
    v_function regprocedure;
begin
    for v_function in
        select oid from pg_proc old
        where pronamespace = 'signalbox'::regnamespace and not xmin = pg_current_xact_id()::xid
          and exists (select from pg_proc where pronamespace = old.pronamespace and proname = old.proname
                                            and xmin = pg_current_xact_id()::xid)
    loop
        execute format('drop function %s', v_function);
    end loop;
end
$$;

-- Failures from before there were problems. A numbered migration cannot call today's functions.
select signalbox.add_failed_effects(array(select effect_id from signalbox.open_effects where status in ('ambiguous', 'failed'))),
       signalbox.add_failed_executions(array(select execution_id from signalbox.execution_outcomes where state = 'failed'))
where not exists (select from signalbox.open_failures);

-- A database of a release that kept no lineage is taken as it is.
select signalbox.begin_lineage() where exists (select from signalbox.channels) or exists (select from signalbox.tasks);

select signalbox.pin_plans(), signalbox.grant_roles();
