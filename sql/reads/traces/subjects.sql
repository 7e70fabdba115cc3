-- What these events, or an :execution, are about.
select distinct kind, value from (
    select s.* from unnest(:events::uuid[]) wanted, signalbox.subjects_of(wanted, null) s
    union all
    select * from signalbox.subjects_of(null, :execution::uuid) where :execution is not null) subjects
order by kind desc, value limit 20
