-- Each apply that changed the definitions, with how many entries it removed, changed and added.
with slice as (
    select * from signalbox.definition_revisions
    where (:ids::integer[] is null or revision = any(:ids)) and (:revision::integer is null or revision = :revision)
      and (:text::text is null or signalbox.has_text(concat_ws(' ', applied_by, origin, note), :text))
      and (:position::integer is null or revision {beyond} :position)
    order by revision {order}
    limit :limit::integer
)
select revision::text as position, '' as tiebreak, true as matches, row_number() over (order by revision {order}) as ordinal,
       revision as id, applied_at, applied_by, origin, note, removed, changed, added,
       revision = (select max(revision) from signalbox.definition_revisions) as is_live
from slice r,
     lateral (select count(*) filter (where now.entry is null) as removed, count(*) filter (where was.entry <> now.entry) as changed,
                     count(*) filter (where was.entry is null) as added
              from signalbox.entries_of(r.document) now
              full join signalbox.entries_of((select document from signalbox.definition_revisions
                                              where revision < r.revision order by revision desc limit 1)) was using (section, name)) counts
order by revision {order}
